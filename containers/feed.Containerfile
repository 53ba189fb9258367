# The feed server. Build it from the repository's root; docs/feed-operations.md has the commands.
# BASE needs Node 24 and npm on PATH.
ARG BASE=node:24-slim

FROM ${BASE} AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY src src
RUN node_modules/.bin/esbuild src/feed-service/server/main.ts --bundle --platform=node --format=esm \
      --outfile=feed-server.mjs \
      --banner:js="import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);"

FROM ${BASE}
COPY --from=build /build/feed-server.mjs /app/feed-server.mjs
RUN install -d -o 1000 -g 1000 -m 700 /data
USER 1000:1000
ENV ABP_FEED_DATABASE=/data/feed.sqlite ABP_FEED_HOST=0.0.0.0 ABP_FEED_PORT=8787
VOLUME /data
EXPOSE 8787
HEALTHCHECK CMD node -e "fetch('http://127.0.0.1:' + process.env.ABP_FEED_PORT + '/health').then((answer) => process.exit(answer.ok ? 0 : 1))"
ENTRYPOINT ["node", "/app/feed-server.mjs"]
