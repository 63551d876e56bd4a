// Requests to our server, each with the token from the page's own address.

const byId = (id) => document.getElementById(id);

function serverUrl(path, query = {}) {
  return `${path}?${new URLSearchParams({ token: new URLSearchParams(location.search).get("token"), ...query })}`;
}

function showStopped(stopped) {
  byId("stopped").hidden = !stopped;
  document.body.classList.toggle("stopped", stopped);
}

// The response, or null if the server is gone. One that refuses our token is a newer server on the same port.
async function ask(url, options) {
  const response = await fetch(url, options).catch(() => null);
  const stopped = !response || response.status === 403;
  showStopped(stopped);
  return stopped ? null : response;
}
