package litmus.internal.command;

import java.util.List;
import java.util.stream.IntStream;

/** One machine's share of the files: number {@code index}, from 1, of {@code count}. */
public record Shard(int index, int count) {
    public static Shard parse(String text) {
        if (text.matches("\\d{1,9}/\\d{1,9}")) {
            String[] numbers = text.split("/");
            Shard shard = new Shard(Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
            if (shard.index >= 1 && shard.index <= shard.count) {
                return shard;
            }
        }
        throw new IllegalArgumentException(
                "Malformed shard \"" + text + "\". Write I/N with I from 1 to N, as in --shard 2/3.");
    }

    /** Files are dealt out in turn, so that neighbours, which tend to cost alike, go to different machines. */
    public <T> List<T> of(List<T> all) {
        return IntStream.range(0, all.size())
                .filter(at -> at % count == index - 1)
                .mapToObj(all::get)
                .toList();
    }
}
