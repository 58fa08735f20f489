package java.util;

import cortado.internal.Unsupported;
import java.io.Serializable;

/** A language and a country. They decide how numbers are written, and the case of the letter i. */
public final class Locale implements Cloneable, Serializable {
    private static final long serialVersionUID = 9149081749638150636L;

    public static final Locale ROOT = new Locale("");
    public static final Locale ENGLISH = new Locale("en");
    public static final Locale US = new Locale("en", "US");
    public static final Locale UK = new Locale("en", "GB");
    public static final Locale CANADA = new Locale("en", "CA");
    public static final Locale CHINESE = new Locale("zh");
    public static final Locale CHINA = new Locale("zh", "CN");
    public static final Locale SIMPLIFIED_CHINESE = CHINA;
    public static final Locale TAIWAN = new Locale("zh", "TW");
    public static final Locale TRADITIONAL_CHINESE = TAIWAN;
    public static final Locale JAPANESE = new Locale("ja");
    public static final Locale JAPAN = new Locale("ja", "JP");
    public static final Locale KOREAN = new Locale("ko");
    public static final Locale KOREA = new Locale("ko", "KR");
    public static final Locale GERMAN = new Locale("de");
    public static final Locale GERMANY = new Locale("de", "DE");
    public static final Locale FRENCH = new Locale("fr");
    public static final Locale FRANCE = new Locale("fr", "FR");
    public static final Locale ITALIAN = new Locale("it");
    public static final Locale ITALY = new Locale("it", "IT");

    private static volatile Locale defaultLocale =
            new Locale(System.getProperty("user.language", "en"), System.getProperty("user.country", ""));

    private final String language;
    private final String country;

    public Locale(String language) { this(language, ""); }

    public Locale(String language, String country) {
        this.language = language.toLowerCase();
        this.country = country.toUpperCase();
    }

    public static Locale of(String language) { return new Locale(language); }
    public static Locale of(String language, String country) { return new Locale(language, country); }

    public static Locale forLanguageTag(String tag) {
        if (!tag.matches("[a-zA-Z]{2,3}(-[a-zA-Z]{2})?")) throw Unsupported.feature("The language tag " + tag);
        return tag.equals("und") ? ROOT : new Locale(tag.split("-")[0], tag.contains("-") ? tag.split("-")[1] : "");
    }

    public static Locale getDefault() { return defaultLocale; }

    public static void setDefault(Locale locale) {
        defaultLocale = Objects.requireNonNull(locale, "Can't set default locale to NULL");
    }

    public String getLanguage() { return language; }
    public String getCountry() { return country; }
    public String toString() { return country.isEmpty() ? language : language + "_" + country; }

    public String toLanguageTag() {
        return (language.isEmpty() ? "und" : language) + (country.isEmpty() ? "" : "-" + country);
    }

    public boolean equals(Object other) {
        return other instanceof Locale that && language.equals(that.language) && country.equals(that.country);
    }

    public int hashCode() { return 31 * language.hashCode() + country.hashCode(); }
    public Object clone() { return new Locale(language, country); }

    char decimalSeparator() { return separators().charAt(1); }
    char groupSeparator() { return separators().charAt(0); }

    private String separators() {
        if (language.equals("en") && !country.equals("ZA") || language.isEmpty()) return ",.";
        return switch (toString()) {
            case "zh", "zh_CN", "zh_TW", "zh_HK", "ja", "ja_JP", "ko", "ko_KR", "es_MX", "es_US" -> ",.";
            case "de", "de_DE", "it", "it_IT", "es", "es_ES", "nl", "nl_NL", "pt", "pt_BR", "tr", "tr_TR" -> ".,";
            case "fr", "fr_FR" -> "\u202F,";
            case "ru", "ru_RU", "pl", "pl_PL", "cs", "cs_CZ", "uk", "uk_UA" -> "\u00A0,";
            default -> throw Unsupported.feature("The number format of the locale " + this);
        };
    }
}
