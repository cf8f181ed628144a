import * as THREE from 'three';

/** A floor with walls and pillars, and a ramp up to a terrace. */
export function makeYard(): THREE.Group {
  const material = new THREE.MeshLambertMaterial({ color: 0xb8b2a7 });
  const block = (size: THREE.Vector3Tuple, middle: THREE.Vector3Tuple): THREE.Mesh => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
    mesh.position.set(...middle);
    return mesh;
  };
  const ramp = block([3, 0.2, Math.hypot(6, 2)], [8, 0.9, 0]).rotateX(Math.atan2(2, 6));
  const pillars = new THREE.InstancedMesh(new THREE.CylinderGeometry(0.4, 0.4, 2.5), material, 4);
  for (let i = 0; i < pillars.count; ++i) {
    pillars.setMatrixAt(i, new THREE.Matrix4().makeTranslation(-1 + (i % 2) * 3.5, 1.25, i < 2 ? 2 : 5.5));
  }
  return new THREE.Group().add(
    block([24, 0.4, 18], [0, -0.2, 0]),
    block([14, 2, 6], [5, 1, -6]),
    block([0.4, 1.5, 9], [-5, 0.75, 4.5]),
    block([4, 1.5, 0.4], [-7.2, 0.75, 0.2]),
    ramp,
    pillars,
  );
}
