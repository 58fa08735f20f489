package cortado.internal;

/** A moment since 1970 on the Gregorian calendar, for the two places where this library writes a date. */
public final class UtcTime {
    private static final int DAY = 86_400_000;

    private final long millis;
    private int year = 1970;
    /** These two count from 0. */
    private int month;
    private long day;

    public UtcTime(long millis) {
        this.millis = millis;
        for (day = millis / DAY; day >= monthLength(); month = (month + 1) % 12) {
            day -= monthLength();
            if (month == 11) year++;
        }
    }

    private int monthLength() {
        if (month == 1) return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
        return month == 3 || month == 5 || month == 8 || month == 10 ? 30 : 31;
    }

    private String clock() {
        return String.format("%02d:%02d:%02d", millis / 3_600_000 % 24, millis / 60_000 % 60, millis / 1000 % 60);
    }

    /** As Date.toString has it. */
    public String toDateString() {
        String weekday = "Thu Fri Sat Sun Mon Tue Wed".split(" ")[(int) (millis / DAY % 7)];
        String monthName = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ")[month];
        return String.format("%s %s %02d %s UTC %d", weekday, monthName, day + 1, clock(), year);
    }

    public String toIsoString() {
        String fraction = String.format(".%03d", millis % 1000).replaceFirst("\\.?0+$", "");
        return String.format("%04d-%02d-%02dT%s%sZ", year, month + 1, day + 1, clock(), fraction);
    }
}
