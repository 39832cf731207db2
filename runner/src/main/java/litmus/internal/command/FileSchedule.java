package litmus.internal.command;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.headless.Jobs;
import litmus.internal.headless.RunOptions;
import litmus.internal.notebook.TestFiles;
import litmus.internal.strum.SpecFiles;
import litmus.internal.workerclient.EarlyWorker;
import litmus.internal.workerclient.WorkerSupply;

/**
 * Says when each file runs, and where its worker comes from. The {@link SelfContainedFiles} come first, and the others follow in
 * their order.
 *
 * @param jobs how many files the user wants side by side, whatever they touch
 */
record FileSchedule(List<Path> files, Optional<Integer> jobs, Runner runner) {
    /** Runs a file in sessions that get their workers from this supply. */
    interface Runner {
        FileRun run(Path file, WorkerSupply workers) throws InterruptedException;
    }

    /** Gives the runs in the files' order. {@code isUsual} says that a file needs one session, and only for its results. */
    List<FileRun> run(Predicate<Path> isUsual, RunOptions options) throws InterruptedException {
        List<Path> notebooks = files.stream()
                .filter(isUsual)
                .filter(file -> !TestFiles.isTspec(file))
                .toList();
        SelfContainedFiles selfContained = new SelfContainedFiles();
        if (notebooks.size() > 1 && SelfContainedFiles.suit(options)) {
            selfContained.run(notebooks, jobs.orElseGet(SelfContainedFiles::usualJobs), runner);
        }
        Set<Path> followed = jobs.orElse(1) > 1
                ? Set.of()
                : followedInTheirFolder(notebooks.stream()
                        .filter(file -> !selfContained.hasRun(file))
                        .toList());
        Map<Path, String> folderConflicts = SpecFiles.folderConflicts(new LinkedHashSet<>(files));
        try (EarlyWorker early = new EarlyWorker()) {
            return Jobs.map(files, jobs.orElse(1), file -> {
                String refusal = folderConflicts.get(file);
                if (refusal != null) {
                    return FileRun.refused(file, refusal);
                }
                Optional<FileRun> done = selfContained.runOf(file);
                return done.isPresent()
                        ? done.get()
                        : runner.run(
                                file, followed.isEmpty() ? WorkerSupply.OWN : early.supply(followed.contains(file)));
            });
        }
    }

    private static Set<Path> followedInTheirFolder(List<Path> notebooks) {
        Set<Path> followed = new HashSet<>();
        for (int at = 1; at < notebooks.size(); at++) {
            if (Objects.equals(
                    notebooks.get(at - 1).getParent(), notebooks.get(at).getParent())) {
                followed.add(notebooks.get(at - 1));
            }
        }
        return followed;
    }
}
