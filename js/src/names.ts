/** JavaScript's spelling of a name from C. */
export const camelCase = (name: string) =>
  name.replace(/_(.)/g, (_, next: string) => next.toUpperCase());
