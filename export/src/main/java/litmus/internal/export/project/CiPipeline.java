package litmus.internal.export.project;

/** A CI service for which a project can get a pipeline. */
public enum CiPipeline {
    GITHUB(".github/workflows/test.yml", "github.yml"),
    GITLAB(".gitlab-ci.yml", "gitlab.yml");

    final String path;
    final String template;

    CiPipeline(String path, String template) {
        this.path = path;
        this.template = template;
    }
}
