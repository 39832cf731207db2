package litmus.cli;

/** The {@code litmus} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(Subcommands.execute(args));
    }
}
