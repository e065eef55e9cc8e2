package kachime.render.chart;

/** The language of a chart's own words. Names from the game are shown as they are. */
public enum Language {
    ENGLISH,
    JAPANESE;

    /** Picks the wording in this language. */
    public String say(String english, String japanese) {
        return this == ENGLISH ? english : japanese;
    }
}
