FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

# The image holds no MySQL or Redis: give it DATABASE_URL and REDIS_URL.
FROM node:22-slim
WORKDIR /app
RUN --mount=from=build,source=/tmp,target=/packed \
    npm install --no-audit --no-fund /packed/stockade-*.tgz && npm cache clean --force
ENV PATH=/app/node_modules/.bin:$PATH HOST=0.0.0.0 PORT=3000
# Commands run here, so that `stockade backup FILE` may write its file.
RUN install -d -o node -g node -m 700 /backups
WORKDIR /backups
USER node
EXPOSE 3000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
CMD ["stockade", "start"]
