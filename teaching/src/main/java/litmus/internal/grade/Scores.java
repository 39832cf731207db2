package litmus.internal.grade;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.html.Points;

/** A class's scores, of which there is at least one. */
record Scores(List<BigDecimal> all, BigDecimal maximum) {
    /**
     * A histogram: by label, from 0 up, how many scores fall in each range. Whole scores up to {@code limit} get a range
     * each. Otherwise a range is a tenth of the maximum. A bonus counts as the maximum.
     */
    Map<String, Integer> bins(int limit) {
        boolean areWhole = Stream.concat(all.stream(), Stream.of(maximum))
                .allMatch(score -> score.stripTrailingZeros().scale() <= 0);
        boolean areExact = maximum.signum() == 0 || (areWhole && maximum.doubleValue() <= limit);
        BigDecimal width = areExact ? BigDecimal.ONE : maximum.movePointLeft(1);
        Map<String, Integer> bins = new LinkedHashMap<>();
        List<String> labels = new ArrayList<>();
        for (BigDecimal low = BigDecimal.ZERO; low.compareTo(maximum) <= 0; low = low.add(width)) {
            labels.add(Points.plain(low) + (areExact || low.compareTo(maximum) == 0 ? "" : "+"));
            bins.put(labels.get(labels.size() - 1), 0);
        }
        all.forEach(score -> bins.merge(
                labels.get(score.min(maximum).divideToIntegralValue(width).intValue()), 1, Integer::sum));
        return bins;
    }

    @Override
    public String toString() {
        List<BigDecimal> sorted = all.stream().sorted().toList();
        BigDecimal mean = all.stream()
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .divide(BigDecimal.valueOf(all.size()), 1, RoundingMode.HALF_UP);
        BigDecimal median =
                sorted.get((all.size() - 1) / 2).add(sorted.get(all.size() / 2)).multiply(new BigDecimal("0.5"));
        return all.size() + (all.size() == 1 ? " submission" : " submissions") + ": mean " + Points.plain(mean)
                + ", median " + Points.plain(median) + ", out of " + Points.plain(maximum) + ".";
    }
}
