/** A root record and all that it leads to, as the build finds them in a module's source. Offsets count bytes. */
export interface Layout {
  readonly root: string;
  readonly records: Readonly<Record<string, RecordLayout>>;
}

export interface RecordLayout {
  readonly size: number;
  /** A type is a number's, such as "f32", the name of a record, or a collection, such as "Pool<Body>". */
  readonly fields: Readonly<Record<string, readonly [offset: number, type: string]>>;
}
