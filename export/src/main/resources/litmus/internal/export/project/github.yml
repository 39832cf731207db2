name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "@JAVA@"
          cache: maven
      - run: mvn --batch-mode --no-transfer-progress test
      - name: Publish the JUnit report
        if: ${{ !cancelled() }}
        uses: mikepenz/action-junit-report@v5
        with:
          report_paths: target/surefire-reports/TEST-*.xml
          # Annotations and a summary need no permission to write, which a fork's pull request lacks.
          annotate_only: true
          detailed_summary: true
      - name: Keep the JUnit report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: junit-report
          path: target/surefire-reports/TEST-*.xml
