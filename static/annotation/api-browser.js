const main = document.querySelector("main");

// With the CSRF token, "Try it out" works under the browser's own sign-in.
function addCsrfToken(request) {
  request.headers["X-CSRFToken"] = main.dataset.csrf;
  return request;
}

SwaggerUIBundle({
  domNode: main,
  url: main.dataset.schema,
  requestInterceptor: addCsrfToken,
  deepLinking: true,
  showMutatedRequest: false,
  syntaxHighlight: false,
  validatorUrl: null,
});
