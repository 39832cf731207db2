test:
  image: maven:3-eclipse-temurin-@JAVA@
  variables:
    MAVEN_OPTS: -Dmaven.repo.local=$CI_PROJECT_DIR/.m2/repository
  cache:
    paths:
      - .m2/repository
  script:
    - mvn --batch-mode --no-transfer-progress test
  artifacts:
    when: always
    reports:
      junit: target/surefire-reports/TEST-*.xml
