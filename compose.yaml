x-dealwise: &dealwise
  build: .
  environment:
    REDIS_URL: redis://redis:6379/0
  depends_on:
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped

services:
  api:
    <<: *dealwise
    command: [api]
    mem_limit: 4g # The largest batch that it takes grows with this, up to 32 MiB.
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz")
      interval: 10s
      timeout: 5s

  worker:
    <<: *dealwise
    command: [worker]
    mem_limit: 4g # Each container divides its own limit among its searches.

  redis:
    image: redis:7.2-alpine
    command: >-
      redis-server --appendonly yes --appendfsync always --aof-use-rdb-preamble no --save ""
      --maxmemory 1gb --maxmemory-policy noeviction
    volumes: [jobs:/data]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
    restart: unless-stopped

volumes:
  jobs:
