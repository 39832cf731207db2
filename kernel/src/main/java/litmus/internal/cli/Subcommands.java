package litmus.internal.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import litmus.internal.install.Installation;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds the subcommand that was asked for, and runs it. */
final class Subcommands {
    private static final int USAGE_ERROR = 2;

    // Classes are named as text, so that a run loads only the one that it uses. Help lists them in this order.
    private static final Map<String, String> CLASSES = new LinkedHashMap<>();

    static {
        CLASSES.put("test", "litmus.internal.command.TestSubcommand");
        CLASSES.put("run", "litmus.internal.command.RunCommand");
        CLASSES.put("lab", "litmus.internal.cli.LabCommand");
        CLASSES.put("repl", "litmus.internal.cli.ReplCommand");
        CLASSES.put("jshell", "litmus.internal.cli.JShellCommand");
        CLASSES.put("tspec", "litmus.internal.cli.TspecCommand");
        CLASSES.put("assign", "litmus.internal.teaching.AssignCommand");
        CLASSES.put("grade", "litmus.internal.teaching.GradeCommand");
        CLASSES.put("export", "litmus.internal.command.ExportCommand");
        CLASSES.put("bridge", "litmus.internal.cli.BridgeCommand");
        CLASSES.put("warm-up", "litmus.internal.cli.WarmUpCommand");
        CLASSES.put("kernel", "litmus.internal.cli.KernelCommand");
    }

    private Subcommands() {}

    /** Returns the exit status. */
    static int execute(String... args) {
        CommandLine litmus = commandLine(args);
        if (args.length == 0) {
            litmus.usage(litmus.getErr());
            return USAGE_ERROR;
        }
        return litmus.execute(args);
    }

    static CommandLine commandLine(String... args) {
        CommandSpec spec = CommandSpec.create().name("litmus").version("litmus " + Installation.version());
        spec.mixinStandardHelpOptions(true).usageMessage().description("A literate testing kernel for Java.");
        CommandLine litmus = new CommandLine(spec);
        boolean isChosen = args.length > 0 && CLASSES.containsKey(args[0]);
        for (String name : isChosen ? List.of(args[0]) : CLASSES.keySet()) {
            CommandLine subcommand = new CommandLine(load(Objects.requireNonNull(CLASSES.get(name))));
            subcommand.getCommandSpec().version(spec.version());
            litmus.addSubcommand(name, subcommand);
        }
        return litmus.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(new MisuseHandler());
    }

    private static Class<?> load(String className) {
        try {
            return Class.forName(className);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("The package lacks " + className, e);
        }
    }

    /** Not a lambda, because the class-data archive would then leave out picocli's interface. */
    private static final class MisuseHandler implements CommandLine.IParameterExceptionHandler {
        @Override
        public int handleParseException(ParameterException misuse, String[] args) {
            CommandLine command = misuse.getCommandLine();
            PrintWriter err = command.getErr();
            String name = command.getCommandSpec().qualifiedName();
            err.println(name + ": " + misuse.getMessage());
            UnmatchedArgumentException.printSuggestions(misuse, err);
            err.println("Try '" + name + " --help'.");
            return command.getCommandSpec().exitCodeOnInvalidInput();
        }
    }
}
