package till;

/** Amounts are in cents. */
public final class Tax {
    public static final int PERCENT = 20;

    private Tax() {}

    public static int on(int amount) {
        return amount * PERCENT / 100;
    }
}
