# A team server. Put POSTGRES_PASSWORD in a file called .env first: see docs/deploying.md.
x-cltc: &cltc
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://cltc:${POSTGRES_PASSWORD:?Put a password of letters and digits in .env}@postgres/cltc
    REDIS_URL: redis://redis:6379/0
    CLTC_URL: ${CLTC_URL:-}
    CLTC_PROCESSES: ${CLTC_PROCESSES:-}
    CLTC_TIME_ZONE: ${CLTC_TIME_ZONE:-UTC}
    CLTC_IMPORT_FOLDERS: /import
  volumes:
    - files:/data
    - ${CLTC_IMPORT:-./import}:/import:ro

services:
  web:
    <<: *cltc
    command: [cltc, serve, --host, 0.0.0.0, --port, "8000", --no-long-jobs]
    ports:
      - ${CLTC_LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *cltc
    command: [cltc, worker]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, cltc, worker, --check]
      interval: 60s
      start_period: 30s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: cltc
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password of letters and digits in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cltc]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    restart: unless-stopped
    # The database is the truth about jobs, so Redis keeps nothing.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  database:
  files:
