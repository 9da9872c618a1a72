import { html, Markup } from "./html.js";

/** A page that is one canvas, filling the window, and a module script. */
export const stagePage = ({ script, title = "Sprocket", body = "<canvas></canvas>" }) =>
  html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover" />
      <title>${title}</title>
      <link rel="icon" href="data:," />
      <style>
        html,
        body {
          height: 100%;
          margin: 0;
        }
        :where(canvas) {
          display: block;
          width: 100%;
          height: 100%;
          outline: none;
        }
      </style>
      <body>
        ${new Markup(body)}
        <script type="module" src="${script}"></script>
      </body>
    </html>`.toString();
