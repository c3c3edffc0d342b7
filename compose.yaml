# One shelfrank with PostgreSQL and Redis. Put POSTGRES_PASSWORD in a file named .env first.
services:
  shelfrank:
    build: .
    environment:
      SHELFRANK_DATABASE_URL: postgres://shelfrank@postgres/shelfrank?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      SHELFRANK_REDIS_URL: redis://redis
      # No store can post to this default, so WooCommerce is polled until you set a public address.
      SHELFRANK_PUBLIC_URL: ${SHELFRANK_PUBLIC_URL:-http://127.0.0.1:8080}
      # A proxy on the host reaches the container from its network's gateway, which is a private address.
      # Only the host and other containers can connect at all, since the port is published on loopback.
      SHELFRANK_TRUSTED_PROXIES: ${SHELFRANK_TRUSTED_PROXIES:-127.0.0.0/8,::1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - shelfrank:/var/lib/shelfrank
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    stop_grace_period: 45s
    restart: unless-stopped

  postgres:
    # No newer than the pg_dump in shelfrank's image.
    image: postgres:17
    environment:
      POSTGRES_USER: shelfrank
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256m
    healthcheck:
      # Over TCP, which the server that runs during the first start does not listen on.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, shelfrank]
      interval: 2s
      retries: 30
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, "", --appendonly, "no"]
    restart: unless-stopped

volumes:
  shelfrank:
  postgres:
