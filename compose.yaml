# echo "STORE_PASSWORD=$(openssl rand -hex 16)" > .env
# docker compose up
name: stockade

services:
  stockade:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports: ["127.0.0.1:3000:3000"]
    environment:
      DATABASE_URL: mysql://stockade:${STORE_PASSWORD:?set it in .env}@mysql/stockade
      REDIS_URL: redis://:${STORE_PASSWORD}@redis
      PUBLIC_URL: ${PUBLIC_URL:-http://localhost:3000}
      TRUST_PROXY: ${TRUST_PROXY:-0}
      WEBHOOK_ALLOW: ${WEBHOOK_ALLOW:-}
      METRICS_TOKEN: ${METRICS_TOKEN:-}
      AMQP_URL: ${AMQP_URL:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
    volumes: ["backups:/backups"]
    depends_on:
      mysql: { condition: service_healthy }
      redis: { condition: service_started }

  mysql:
    image: mysql:8.4
    restart: unless-stopped
    command:
      - --innodb-flush-log-at-trx-commit=1
      - --sync-binlog=1
      - --binlog-expire-logs-seconds=86400
      - --innodb-buffer-pool-size=512M
      - --innodb-redo-log-capacity=256M
    environment:
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
      MYSQL_DATABASE: stockade
      MYSQL_USER: stockade
      MYSQL_PASSWORD: ${STORE_PASSWORD}
    volumes: ["mysql:/var/lib/mysql"]
    healthcheck:
      # Over TCP, which the image's set-up run of the server does not open.
      test: ["CMD", "mysqladmin", "ping", "--host=127.0.0.1"]
      interval: 2s
      retries: 90

  redis:
    image: redis:8
    restart: unless-stopped
    # Nothing is saved: Stockade reloads Redis from MySQL.
    command: ["redis-server", "--save", "", "--maxmemory-policy", "noeviction", "--requirepass", "${STORE_PASSWORD}"]

volumes:
  backups:
  mysql:
