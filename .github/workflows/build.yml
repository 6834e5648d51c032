name: Build

on:
  push:
    branches: [main]
  pull_request:
  # DBeaver releases every two weeks and promises no stable API.
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: .ci/run
      - run: releng/release
      - uses: actions/upload-artifact@v4
        with:
          name: es2doris
          path: target/release/

  # The integration tests start their servers through a Unix shell, so these run the unit tests and the launchers.
  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
        java: [17, 21]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - name: Run the core's tests
        shell: bash
        run: mvn --batch-mode --no-transfer-progress -Dquick verify --projects bundles/io.es2doris.core --also-make
      - name: Copy documents through the launcher, twice, so that state is replaced
        shell: pwsh
        run: |
          $launcher = if ($IsWindows) { './es2doris.cmd' } else { './es2doris' }
          Set-Content orders.split-0.json '{"n": 1, "city": "杭州"}'
          Set-Content orders.split-1.json '{"n": 2, "city": "Zürich"}'
          New-Item -ItemType Directory dump | Out-Null
          Move-Item orders.split-*.json dump
          foreach ($run in 1, 2) {
            & $launcher copy --docs dump --to-dir rows --state-dir state
            if ($LASTEXITCODE -ne 0) { exit 1 }
          }
          $rows = @(Get-Content rows/dump-*.jsonl)
          if ($rows.Count -ne 2 -or $rows[0] -notmatch '杭州') { exit 1 }

  real-doris:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        doris: [2.1.8, 3.0.8, 4.0.5]
    env:
      DORIS_VERSION: ${{ matrix.doris }}
      DORIS_URL: jdbc:mysql://127.0.0.1:9030/?user=root
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Start Doris
        run: |
          # The back end refuses to start without these two settings.
          sudo sysctl -w vm.max_map_count=2000000
          sudo swapoff -a
          docker run --detach --name fe --network host \
            --env FE_SERVERS=fe1:127.0.0.1:9010 --env FE_ID=1 "apache/doris:fe-$DORIS_VERSION"
          docker run --detach --name be --network host --ulimit nofile=655350 \
            --env FE_SERVERS=fe1:127.0.0.1:9010 --env BE_ADDR=127.0.0.1:9050 "apache/doris:be-$DORIS_VERSION"
      - name: Wait for a live back end
        timeout-minutes: 10
        run: |
          until mysql --host 127.0.0.1 --port 9030 --user root --vertical --execute 'SHOW BACKENDS' | grep 'Alive: true'; do
            sleep 5
          done
      - name: Run the integration tests
        run: xvfb-run --auto-servernum mvn --batch-mode --no-transfer-progress -Dquick verify --projects tests/integration --also-make
      - name: Show Doris's logs
        if: failure()
        run: |
          docker logs --tail 200 fe
          docker logs --tail 200 be

  real-dbeaver:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - dbeaver: 24.2.4/dbeaver-ce_24.2.4_amd64.deb
            java: 17
          - dbeaver: dbeaver-ce-latest-linux-x86_64.deb
            java: 21
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - name: Unpack DBeaver
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --silent --show-error --location --output dbeaver.deb "https://dbeaver.io/files/${{ matrix.dbeaver }}"
          dpkg-deb --extract dbeaver.deb dbeaver
      - name: Build the plug-in against it
        run: >
          releng/mvn --batch-mode --no-transfer-progress -Dmaven.test.skip package
          -Ddbeaver.home="$RUNNER_TEMP/dbeaver/usr/share/dbeaver-ce" -Dtarget.ee=JavaSE-${{ matrix.java }}
