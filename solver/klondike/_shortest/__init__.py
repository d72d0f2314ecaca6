"""The compiled search for short solutions. Start reading at table.pxd."""
