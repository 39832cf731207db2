package till;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class BillTest {
    @Test
    void addsTax() {
        assertEquals(360, new Bill().add(100).add(200).total());
    }

    @Test
    void refusesANegativePrice() {
        assertThrows(IllegalArgumentException.class, () -> new Bill().add(-1));
    }
}
