package kachime.fuzz;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kachime.Game;
import kachime.Play;
import kachime.Question;
import kachime.answer.KachimeException;
import kachime.answer.Method;
import kachime.answer.Run;
import kachime.fuzz.RandomGame.Kind;
import kachime.model.Manner;

/** What must hold between the engines on any game. */
enum Property {
    /** The interpreter and the bytecode play each trial alike. */
    PLAYS(Kind.FINITE, Kind.CYCLIC, Kind.IDIOMS, Kind.WILD, Kind.WILD),
    /** The exact and the numeric answer are what a walk of all paths gives. */
    WALK(Kind.FINITE, Kind.CYCLIC, Kind.IDIOMS, Kind.IDIOMS),
    /** The value of best play is that of the whole game tree. */
    BEST(Kind.FINITE, Kind.IDIOMS),
    /** The methods keep their promises to each other, also under best play. */
    METHODS(Kind.FINITE, Kind.CYCLIC, Kind.IDIOMS);

    private final List<Kind> kinds;

    Property(Kind... kinds) {
        this.kinds = List.of(kinds);
    }

    RandomGame game(long seed) {
        Kind kind = kinds.get((int) (seed % kinds.size()));
        return this == BEST || (this == METHODS && seed % 2 == 0)
                ? RandomGame.withBestPlay(kind, seed)
                : RandomGame.of(kind, seed);
    }

    /** Throws if the engines disagree, and tells whether the game was small enough to compare them on. */
    boolean holdsOn(RandomGame game) {
        try {
            return switch (this) {
                case PLAYS -> Plays.agree(game);
                case WALK -> Walks.agree(game);
                case BEST -> Walks.agreeOnBestPlay(game);
                case METHODS -> Methods.agree(game);
            };
        } catch (KachimeException refusal) {
            if (isTooLarge(refusal)) {
                return false;
            }
            throw refusal;
        }
    }

    static boolean isTooLarge(KachimeException refusal) {
        return refusal.kind() == KachimeException.Kind.LIMIT || refusal.kind() == KachimeException.Kind.CANCELLED;
    }

    /** An engine may give the true answer in place of this fault. */
    static boolean isOverflow(KachimeException fault) {
        return fault.getMessage().startsWith("overflow");
    }

    static Question question(RandomGame game, Method method) {
        Question question =
                new Question().method(method).budget(0.001).threads(1).timeLimit(Duration.ofSeconds(20));
        for (Map.Entry<String, Manner> player : game.manners().entrySet()) {
            question = question.play(
                    player.getKey(), Play.valueOf(player.getValue().name()));
        }
        return question;
    }

    static Run run(RandomGame game, Question question) {
        return Game.parse("random.game", game.text()).run(question);
    }

    static void require(boolean holds, String claim, Object... details) {
        if (!holds) {
            throw new AssertionError(claim + ": " + List.of(details));
        }
    }
}
