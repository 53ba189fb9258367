#!/bin/sh
# Starts the abp-recipes runtime. Written by `abp-recipes install --scope managed`.
# The agent can set PATH and the variables below, so none of them has a say in what runs.
node={{node}}
unset NODE_OPTIONS NODE_PATH NODE_COMPILE_CACHE NODE_ICU_DATA NODE_V8_COVERAGE OPENSSL_CONF \
  OPENSSL_MODULES OPENSSL_ENGINES LD_PRELOAD LD_AUDIT LD_LIBRARY_PATH DYLD_INSERT_LIBRARIES \
  DYLD_LIBRARY_PATH
exec "$node" "${0%/*}/runtime.cjs" "$@"
