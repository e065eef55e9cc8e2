/** The odds of a game, from its rules. Start at {@link kachime.Game}. */
module kachime {
    requires transitive org.jspecify;
    requires de.siegmar.fastcsv;
    requires org.apache.commons.statistics.distribution;
    requires org.objectweb.asm;
    requires rings;

    exports kachime;
    exports kachime.answer;
}
