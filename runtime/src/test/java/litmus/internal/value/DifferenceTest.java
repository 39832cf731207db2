package litmus.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DifferenceTest {
    static class Dog {}

    record Kennel(Object guest) {}

    @Test
    void valuesThatLookAlikeBlameThePartThatDiffers() {
        List<Function<Object, Object>> holders = List.of(
                List::of, Set::of, Optional::of, Kennel::new, part -> Map.of("key", part), part -> Map.of(part, 0));
        for (Function<Object, Object> holder : holders) {
            assertThat(Difference.of(holder.apply(new Dog()), holder.apply(new Dog()))
                            .notes())
                    .containsExactly("They look alike. Does Dog define equals?");
        }
        assertThat(Difference.of(new ArrayList<>(List.of(1L)), List.of(1)).notes())
                .containsExactly("They look alike, but their classes are java.lang.Long and java.lang.Integer.");
    }
}
