declare module "*.schema.json?validator" {
  const validate: import("./yaml-file.ts").Validator;
  export default validate;
}
