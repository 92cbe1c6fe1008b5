import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/client.ts";
import { keepTokenFromLink } from "./api/token.ts";
import { App } from "./shell/app.tsx";

keepTokenFromLink();
// A new link pasted into an open tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => keepTokenFromLink() && location.reload());

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
