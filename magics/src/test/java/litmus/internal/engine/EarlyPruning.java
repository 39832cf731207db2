package litmus.internal.engine;

import litmus.internal.session.Session;

/** Has a short session pruned as a long one would be. */
public final class EarlyPruning {
    private EarlyPruning() {}

    /** Only the last cell run counts as recent. */
    public static void of(Session session) {
        Engine engine = (Engine) session;
        engine.workspace().state().oldSteps().removeUnneeded();
        SessionPruner pruner = new SessionPruner(engine);
        pruner.pruneClasses();
        pruner.pruneJournal(1);
    }
}
