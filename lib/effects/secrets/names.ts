export { isSecretName, seeksSecrets } from "../../secrets/names.ts";
