package litmus.internal.engine;

import litmus.internal.session.Session;

/** Has a short session pruned as a long one would be. */
public final class EarlyPruning {
    private EarlyPruning() {}

    /** Only the last cell run counts as recent. */
    public static void of(Session session) {
        prune(session, SessionPruner.MOST_STUCK);
    }

    /** As {@link #of}, and counts each type that has been replaced in the main layer as edited often. */
    public static void asIfCrowded(Session session) {
        prune(session, 0);
    }

    private static void prune(Session session, int mostStuck) {
        Engine engine = (Engine) session;
        engine.workspace().state().oldSteps().removeUnneeded();
        SessionPruner pruner = new SessionPruner(engine);
        pruner.pruneClasses(mostStuck);
        pruner.pruneJournal(1);
    }
}
