# When a tag such as v0.2.0 is pushed, attaches wheels, plain archives and their checksums to a release.
# It uploads to no package index. This file has been linted, and has not been run.
name: release
on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
permissions: {}
concurrency:
  group: release-${{ github.ref }}
  cancel-in-progress: false

jobs:
  build:
    name: Build for ${{ matrix.target }}
    strategy:
      matrix:
        include:
          # Zig links against an old glibc, so that the command runs on any Linux that has that or later.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, zig: true }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, zig: true }
          - { runner: macos-15, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      ZIG: ${{ matrix.zig }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - name: Check that the tag is the crate's version
        run: grep -Fq "version = \"${GITHUB_REF_NAME#v}\"" <(head -n 5 Cargo.toml)
      - name: Build the wheel
        run: |
          rustup target add "$TARGET"
          pip install maturin==1.17.3 ${ZIG:+ziglang==0.17.1}
          .ci/wheel dist --target "$TARGET" ${ZIG:+--zig --compatibility manylinux2014}
      - name: Install it, and try it on the examples
        # The Mac that builds for Intel has an Arm Python, which refuses that wheel.
        if: matrix.target != 'x86_64-apple-darwin'
        run: |
          pip install --no-index dist/*.whl
          agentdef check examples
          # Each system spells an absolute path in its own way, and a gain must show under any.
          git show HEAD:examples/agents/base.json | sed 's/"Read"/"Bash"/' >examples/agents/base.json
          review=$(agentdef review --base HEAD "$GITHUB_WORKSPACE/examples/agents" || true)
          grep "verdict: wider" <<<"$review"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ matrix.target }}
          path: dist/*.whl
          if-no-files-found: error

  release:
    name: Attach the files to a release
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write # To create the release.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist
          merge-multiple: true
      - run: .ci/archives dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "CHANGELOG.md says what has changed."
        env:
          GH_TOKEN: ${{ github.token }}
