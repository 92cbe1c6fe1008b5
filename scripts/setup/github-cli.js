export default { forTests: true, programs: { gh: "gh" } };
