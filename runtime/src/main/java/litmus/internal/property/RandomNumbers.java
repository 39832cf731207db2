package litmus.internal.property;

import java.util.List;
import java.util.SplittableRandom;

/** Picks the numbers that find faults: edges, small ones, and those equal or near to earlier ones. */
final class RandomNumbers {
    private static final long[] STEPS = {0, 0, 0, 0, 1, -1, 1, -1, 2, -2, 3, -4};

    private RandomNumbers() {}

    static long between(long min, long max, List<Long> earlier, SplittableRandom random) {
        long simplest = Choice.simplest(min, max);
        int way = random.nextInt(100);
        long picked;
        if (way < 25 && !earlier.isEmpty()) {
            picked = earlier.get(random.nextInt(earlier.size())) + STEPS[random.nextInt(STEPS.length)];
        } else if (way < 25 || way >= 75) {
            picked = uniform(min, max, random);
        } else if (way < 37) {
            picked = new long[] {min, max, simplest, min + 1, max - 1, simplest + 1, simplest - 1}[random.nextInt(7)];
        } else {
            int bits = 1 + random.nextInt(way < 62 ? 7 : Math.max(1, 63 - Long.numberOfLeadingZeros(max - min)));
            long distance = random.nextLong() >>> (Long.SIZE - bits);
            picked = simplest == min || (simplest != max && random.nextBoolean())
                    ? simplest + distance
                    : simplest - distance;
        }
        return picked >= min && picked <= max ? picked : uniform(min, max, random);
    }

    private static long uniform(long min, long max, SplittableRandom random) {
        if (max < Long.MAX_VALUE) {
            return random.nextLong(min, max + 1);
        }
        return min == Long.MIN_VALUE ? random.nextLong() : random.nextLong(min - 1, max) + 1;
    }
}
