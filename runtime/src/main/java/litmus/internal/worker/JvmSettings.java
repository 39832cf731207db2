package litmus.internal.worker;

import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The state that the JVM shares between class loaders, and that the user's code can set. */
record JvmSettings(
        Properties properties,
        Locale locale,
        Locale display,
        Locale format,
        @Nullable TimeZone zone) {
    static JvmSettings current() {
        Properties properties = (Properties) System.getProperties().clone();
        return new JvmSettings(
                properties,
                Locale.getDefault(),
                Locale.getDefault(Locale.Category.DISPLAY),
                Locale.getDefault(Locale.Category.FORMAT),
                TimeZone.getDefault());
    }

    /** For a JVM that has just started. Looking up its time zone would cost every launch several milliseconds. */
    static JvmSettings initial() {
        return new JvmSettings(
                (Properties) System.getProperties().clone(),
                Locale.getDefault(),
                Locale.getDefault(Locale.Category.DISPLAY),
                Locale.getDefault(Locale.Category.FORMAT),
                null);
    }

    /** Puts these in force, and returns those that were. */
    JvmSettings swapIn() {
        JvmSettings before = current();
        Properties given = (Properties) properties.clone();
        given.setProperty("java.class.path", System.getProperty("java.class.path", ""));
        System.setProperties(given);
        setDefaults();
        return before;
    }

    /** Puts the locales and the time zone in force. */
    void setDefaults() {
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.DISPLAY, display);
        Locale.setDefault(Locale.Category.FORMAT, format);
        TimeZone.setDefault(zone);
    }
}
