"""The HTTP API. It checks requests and queues jobs; workers do the computing."""
