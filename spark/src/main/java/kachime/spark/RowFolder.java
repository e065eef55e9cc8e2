package kachime.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import kachime.Workers.RowJob;
import kachime.answer.Fraction;
import kachime.answer.KachimeException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The folder of {@code --each-trial}. The executors write it, so no row passes through the driver. */
final class RowFolder {
    private final Session session;
    private final String name;
    private final boolean parquet;
    private boolean checked;

    RowFolder(Session session, String name) {
        this.session = session;
        this.name = name;
        parquet = name.toLowerCase(Locale.ROOT).matches(".*\\.parquet/*");
    }

    /** Refuses, before any work, a place that holds something: Spark could only delete it or mix the rows into it. */
    void requireFree() {
        if (checked) {
            return;
        }
        try {
            Path path = new Path(name);
            FileSystem files = path.getFileSystem(session.context().hadoopConfiguration());
            if (files.exists(path) && files.listStatus(path).length > 0) {
                throw KachimeException.wrongCall(
                        null,
                        "cannot write the trials to " + name + ": something is there already",
                        "On Spark, --each-trial takes a folder that is new or empty.");
            }
            if (!files.mkdirs(path)) {
                throw new IOException("the folder cannot be made");
            }
        } catch (IOException | IllegalArgumentException failure) {
            throw KachimeException.wrongCall(
                    null, "cannot write the trials to " + name + ": " + failure.getMessage(), "Choose another place.");
        }
        checked = true;
    }

    void write(List<String> header, List<RowJob> jobs) {
        requireFree();
        List<Class<?>> types = new ArrayList<>();
        StructType schema = new StructType();
        Set<String> taken = new HashSet<>();
        for (int column = 0; column < header.size(); column++) {
            types.add(parquet ? type(jobs, column) : String.class);
            schema = schema.add(unique(header.get(column), taken), sparkType(types.get(column)));
        }
        List<Task> tasks = new ArrayList<>();
        for (RowJob job : jobs) {
            for (long task = 0; task < job.count(); task++) {
                tasks.add(new Task(job, task, types));
            }
        }
        try {
            List<Integer> numbers = IntStream.range(0, tasks.size()).boxed().toList();
            JavaRDD<Row> rows = session.context()
                    .parallelize(numbers, tasks.size())
                    .flatMap(task -> tasks.get(task).rows());
            DataFrameWriter<Row> writer =
                    session.sql().createDataFrame(rows, schema).write().mode(SaveMode.Append);
            if (parquet) {
                writer.parquet(name);
            } else {
                writer.option("header", true).option("escape", "\"").csv(name);
            }
        } catch (Exception failure) {
            throw Session.failed("Spark could not write " + name, failure);
        }
    }

    /** A number may be whole at one point of a sweep, and a fraction at another. */
    private static Class<?> type(List<RowJob> jobs, int column) {
        Set<Class<?>> types = new HashSet<>();
        jobs.forEach(job -> types.add(job.types().get(column)));
        if (types.size() == 1) {
            return types.iterator().next();
        }
        return types.equals(Set.of(Long.class, Double.class)) ? Double.class : String.class;
    }

    private static DataType sparkType(Class<?> type) {
        if (type == Long.class) {
            return DataTypes.LongType;
        }
        if (type == Double.class) {
            return DataTypes.DoubleType;
        }
        return type == Boolean.class ? DataTypes.BooleanType : DataTypes.StringType;
    }

    /** A param and a report may share a name, which Spark's columns may not, in any letter case. */
    private static String unique(String name, Set<String> taken) {
        String unique = name;
        for (int copy = 2; !taken.add(unique.toLowerCase(Locale.ROOT)); copy++) {
            unique = name + "_" + copy;
        }
        return unique;
    }

    private record Task(RowJob job, long task, List<Class<?>> types) implements Serializable {
        Iterator<Row> rows() {
            Iterator<List<String>> rows = job.rows(task);
            return new Iterator<>() {
                @Override
                public boolean hasNext() {
                    return rows.hasNext();
                }

                @Override
                public Row next() {
                    List<String> cells = rows.next();
                    @Nullable Object[] values = new Object[cells.size()];
                    for (int column = 0; column < values.length; column++) {
                        values[column] =
                                cells.get(column).isEmpty() ? null : value(cells.get(column), types.get(column));
                    }
                    return RowFactory.create(values);
                }
            };
        }

        private static Object value(String cell, Class<?> type) {
            if (type == Long.class) {
                return Long.valueOf(cell);
            }
            if (type == Double.class) {
                return cell.contains("/") ? Fraction.parse(cell).doubleValue() : Double.parseDouble(cell);
            }
            return type == Boolean.class ? Boolean.valueOf(cell) : cell;
        }
    }
}
