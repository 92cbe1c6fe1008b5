// The second of the two programs that can give a box a route, and one to make a certificate with.
export default { forTests: true, programs: { pasta: "passt", openssl: "openssl" } };
