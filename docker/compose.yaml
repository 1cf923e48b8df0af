# Copy example.env to .env, fill it in, and run `docker compose up -d --build` in this folder.
name: plagweb

x-plagweb: &plagweb
  image: plagweb
  pull_policy: never
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 15s
  env_file: .env
  environment:
    PLAGWEB_URL: ${PLAGWEB_URL:?Set the public address in .env}
    PLAGWEB_SECRET_KEY: ${PLAGWEB_SECRET_KEY:?Set a secret key in .env}
    PLAGWEB_FILES_DIR: /files
    DATABASE_URL: postgresql://plagweb:${POSTGRES_PASSWORD:?Set a database password in .env}@postgres/plagweb
    REDIS_URL: redis://redis/0
  # Each container also gets a volume of its own at /data, for its copy of the indexes.
  volumes:
    - files:/files
    - backups:/backups

x-after-migrations: &after-migrations
  web: {condition: service_healthy}

services:
  web:
    <<: *plagweb
    build: {context: .., dockerfile: docker/Dockerfile}
    command: [web, --host, 0.0.0.0]
    # Only a proxy on this machine can reach it. That proxy provides HTTPS.
    ports: ["127.0.0.1:${PLAGWEB_PORT:-8000}:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    # Not /healthz, which waits for the workers, which wait for this.
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8000), 3)"]
      interval: 10s
      start_period: 5m

  worker:
    <<: *plagweb
    command: [worker, --workers, "${PLAGWEB_WORKERS:-2}"]
    depends_on: *after-migrations

  scheduler:
    <<: *plagweb
    command: [scheduler]
    depends_on: *after-migrations

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    # Its log would otherwise quote the rows and statements that fail, and so students' text.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: plagweb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=plagweb]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]  # Messages only carry ids, and lost ones are sent again.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  files:
  backups:
