package litmus.internal.scenario;

import static litmus.internal.debug.DebugRequest.Motion.IN;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class DebuggedProjectTest {
    @TempDir
    Path folder;

    @Test
    void stepsIntoAProjectStopsInItsOwnTestsAndOutlastsAReset() throws Exception {
        new SampleProject(folder).withJUnit().main("Cart", """
                        public class Cart {
                            private final java.util.List<Item> items = new java.util.ArrayList<>();
                            private record Item(int cents) {}
                            public int add(int cents) {
                                items.add(new Item(cents));
                                return items.size();
                            }
                        }""").test("CartTest", """
                        class CartTest {
                            @Test @Timeout(1) void counts() { assertEquals(1, new Cart().add(30)); }
                        }""");
        String cart = "shop/Cart.java";
        try (DebugDriver driver = new DebugDriver(SessionOptions.builder().directory(folder))) {
            driver.turnOn();
            driver.runThrough("%project\nvar cart = new shop.Cart();").ok();
            assertThat(driver.debugger().files()).containsExactly(cart, "shop/CartTest.java");
            assertThat(driver.debugger().text(cart))
                    .contains(Files.readString(folder.resolve("src/main/java").resolve(cart)));

            driver.runToStop(driver.marked("cart.add(20) // break"));
            assertThat(driver.step(IN)).isEqualTo("Cart.add:6 < statement:1");
            assertThat(driver.frame(0).source()).isEqualTo(cart);
            assertThat(driver.evaluate("new Item(cents).cents + items.size()")).isEqualTo("20");
            assertThat(driver.evaluate(1, "cart.items")).isEqualTo("[]");
            assertThat(driver.finish().value()).isEqualTo("1");

            driver.runThrough("%reset").ok();
            driver.breakAt(cart, 7);
            assertThat(driver.runToStop("%project --tests")).isEqualTo("Cart.add:7 < CartTest.counts:3");
            assertThat(driver.evaluate("items.stream().mapToInt(item -> item.cents).sum()"))
                    .isEqualTo("30");
            Thread.sleep(1100);
            assertThat(driver.finish().verdicts()).containsExactly("PASS CartTest.counts");
            assertThat(driver.runThrough("""
                    %%writefile src/test/java/shop/SlowTest.java
                    package shop; import org.junit.jupiter.api.*;
                    class SlowTest {
                        @Test @Timeout(value = 50, unit = java.util.concurrent.TimeUnit.MILLISECONDS)
                        void marked() throws Exception { Thread.sleep(30_000); }
                        @Test void asserted() { Assertions.assertTimeout(java.time.Duration.ZERO, () -> Thread.sleep(20)); }
                    }""").verdicts())
                    .containsExactlyInAnyOrder("STALE SlowTest.marked", "STALE SlowTest.asserted");

            driver.runToStop("%tests CartTest.counts");
            driver.debugger().end();
            assertThat(driver.ended().verdicts()).containsExactly("PASS CartTest.counts");
            assertThat(driver.runThrough("new shop.Cart().add(1)").value()).isEqualTo("1");
        }
    }
}
