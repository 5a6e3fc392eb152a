package dev.kith.storage.api;

/** What a column of a table was taken to be. */
public enum Role {
  SOURCE,
  TARGET,
  /** The person that a row of nodes, or of a list of people, is about. */
  ID,
  TYPE,
  SUBTYPE,
  REPORTER,
  TIME,
  /** How large an event was: money, seconds or any other number. */
  AMOUNT,
  /** The name of the interaction that a row of a long table counts. */
  KIND,
  COUNT,
  /** The id of a chat group. */
  GROUP,
  /** Its name. */
  NAME,
  ATTRIBUTE,
  IGNORED
}
