/** Text, numbers and tables, as people save and type them. */
package kachime.text;
