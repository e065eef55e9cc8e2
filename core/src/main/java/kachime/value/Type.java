package kachime.value;

import java.util.List;

/** The type of a value, once inference is done. Equal types are {@code equals}. */
// Simple is named only by code that holds a Type, so Type is always initialised first.
@SuppressWarnings("ClassInitializationDeadlock")
public sealed interface Type {
    Type WHOLE = Simple.WHOLE;
    Type FRACTION = Simple.FRACTION;
    Type REAL = Simple.REAL;
    Type YES_NO = Simple.YES_NO;
    Type NOTHING = Simple.NOTHING;

    /** Types without parts. */
    enum Simple implements Type {
        /** A number that is whole by construction, and fits 64 bits. */
        WHOLE,
        /** Any exact number. */
        FRACTION,
        REAL,
        YES_NO,
        /** Of a statement, or of a node that never gives a value because it jumps away. */
        NOTHING
    }

    /** An {@code enum}, with its members as declared. */
    record EnumOf(String name, List<String> members) implements Type {}

    /** A {@code record}, with its fields as declared. */
    record RecordOf(String name, List<String> fields, List<Type> types) implements Type {}

    /** A list. */
    record ListOf(Type element) implements Type {}

    /** A bag. */
    record BagOf(Type element) implements Type {}

    /** Tells whether this is an exact number. */
    default boolean isNumber() {
        return this == Simple.WHOLE || this == Simple.FRACTION;
    }

    /** Returns the type of the elements of a list or a bag. */
    default Type element() {
        throw new IllegalStateException(this + " has no elements");
    }
}
