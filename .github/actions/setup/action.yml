name: setup
description: Node 24 and the project's dependencies
runs:
  using: composite
  steps:
    - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
      with:
        node-version: 24
        cache: npm
    - run: npm ci
      shell: bash
