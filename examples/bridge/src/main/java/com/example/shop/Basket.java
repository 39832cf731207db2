package com.example.shop;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What a customer is buying. Prices are in cents. */
public final class Basket {
    private final List<Integer> prices = new ArrayList<>();

    public Basket add(int price) {
        if (price < 0) {
            throw new IllegalArgumentException("A price cannot be negative: " + price);
        }
        prices.add(price);
        return this;
    }

    /** Of every three items, from the dearest down, the cheapest is free. */
    public int total() {
        List<Integer> dearestFirst =
                prices.stream().sorted(Comparator.reverseOrder()).toList();
        int total = 0;
        for (int index = 0; index < dearestFirst.size(); index++) {
            total += index % 3 == 2 ? 0 : dearestFirst.get(index);
        }
        return total;
    }
}
