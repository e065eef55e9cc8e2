package kachime.spark;

import kachime.answer.KachimeException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Spark, started when it is first needed: a mistake in the game is told without waiting for a cluster. */
final class Session implements AutoCloseable {
    private final SparkConf settings;
    private @Nullable JavaSparkContext context;

    /** Takes the settings of {@code spark-submit}. */
    Session() {
        this(new SparkConf());
    }

    Session(SparkConf settings) {
        this.settings = settings.setIfMissing("spark.app.name", "kachime").setIfMissing("spark.log.level", "WARN");
    }

    JavaSparkContext context() {
        if (context == null) {
            try {
                context = new JavaSparkContext(settings);
            } catch (Exception failure) {
                throw failed("Spark did not start", failure);
            }
        }
        return context;
    }

    SparkSession sql() {
        return SparkSession.builder().sparkContext(context().sc()).getOrCreate();
    }

    /** Turns one of Spark's failures, which Scala throws undeclared, into a sentence. */
    static KachimeException failed(String what, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String reason = cause.getMessage() == null ? cause.toString() : cause.getMessage();
        return KachimeException.limit(
                null,
                what + ": " + reason.lines().findFirst().orElse(""),
                "Spark's own log says more; add --conf spark.log.level=INFO before the jar.");
    }

    @Override
    public void close() {
        if (context != null) {
            context.stop();
        }
    }
}
