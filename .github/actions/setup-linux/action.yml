name: setup-linux
description: What the linters and the tests need on Ubuntu
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y bubblewrap debian-archive-keyring runc
        # Ubuntu keeps unprivileged programs from making the namespaces that bubblewrap needs.
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
