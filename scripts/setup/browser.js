// The dashboard is tested in Debian's Chromium, so that nothing downloads a browser.
export default { forTests: true, programs: { chromium: "chromium" } };
