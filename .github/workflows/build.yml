name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      MAC_SIGNING_NAME: ${{ secrets.MAC_SIGNING_NAME }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Allow bubblewrap and Chromium their namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install a Chromium, which this runner lacks
        if: runner.os == 'Linux' && runner.arch == 'ARM64'
        run: |
          npm ci --prefix app/src/test/apps --ignore-scripts
          cd app/src/test/apps
          npx playwright install --with-deps --no-shell chromium
          sudo ln -s "$(node -p 'require("@playwright/test").chromium.executablePath()')" /usr/local/bin/chromium
      - run: ./dev test
      - run: ./dev long
      - name: Unlock the signing credentials
        if: startsWith(github.ref, 'refs/tags/') && runner.os == 'macOS' && env.MAC_SIGNING_NAME != ''
        env:
          CERTIFICATE: ${{ secrets.MAC_CERTIFICATE_BASE64 }}
          PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          security create-keychain -p "$PASSWORD" release
          security default-keychain -s release
          security list-keychains -d user -s release
          security unlock-keychain -p "$PASSWORD" release
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k release -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$PASSWORD" release
          xcrun notarytool store-credentials release --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
          echo MAC_NOTARY_PROFILE=release >>"$GITHUB_ENV"
      - if: startsWith(github.ref, 'refs/tags/')
        run: ./dev package
      - if: startsWith(github.ref, 'refs/tags/')
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/release/sidedesk-*

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cp packaging/install.sh release/
          (cd release && sha256sum sidedesk-* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --generate-notes release/*
