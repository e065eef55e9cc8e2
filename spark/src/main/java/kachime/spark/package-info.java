/** The command line with Apache Spark as its {@link kachime.Workers}. */
package kachime.spark;
