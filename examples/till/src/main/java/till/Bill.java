package till;

/** What a customer owes, in cents. */
public final class Bill {
    private int net;

    public Bill add(int price) {
        if (price < 0) {
            throw new IllegalArgumentException("A price cannot be negative: " + price);
        }
        net += price;
        return this;
    }

    public int total() {
        return net + Tax.on(net);
    }
}
