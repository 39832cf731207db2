package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.internal.engine.SessionMutants;
import litmus.internal.mutant.Mutant;
import litmus.result.Location;
import org.junit.jupiter.api.Test;

/** Which changes count as mutants. */
class MutantListTest {
    private static final String CODE = """
            class Cart {
                static final int LIMIT = 2 * 50;
                int total(int price) {
                    assert price > 0;
                    java.util.logging.Logger.getGlobal().fine("at " + (price + 1));
                    return price < LIMIT ? price * 1 : -price;
                }
                String name() { return ""; }
                void check() { CHECK(total(1) + 1 == 2); }
            }""";

    @Test
    void leavesOutConstantsLoggingAndChecksAndKeepsItsIdsWhenTheCodeMoves() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(CODE).ok();
            List<Mutant> first = SessionMutants.list(driver.session, List.of("Cart"), Location.UNKNOWN);
            driver.run("int total(int n) { return n + 1; }\n\n" + CODE).ok();
            List<Mutant> moved = SessionMutants.list(driver.session, List.of("Cart.total"), Location.UNKNOWN);

            assertThat(first.stream().map(mutant -> mutant.original() + " to " + mutant.replacement()))
                    .containsExactlyInAnyOrder(
                            "price < LIMIT ? price * 1 : -price to 0",
                            "price < LIMIT to false",
                            "< to <=",
                            "< to >=",
                            "-price to price");
            assertThat(moved.stream().map(Mutant::id))
                    .isEqualTo(first.stream().map(Mutant::id).toList());
            assertThat(SessionMutants.list(driver.session, List.of("total"), Location.UNKNOWN).stream()
                            .map(Mutant::owner))
                    .containsOnly("total");
        }
    }
}
