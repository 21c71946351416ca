// The equations, typeset. This module and KaTeX load when they are first asked for.

import katex from "katex";
import "katex/dist/katex.min.css";
import { h, showDialog } from "../shell/dom";

const tex = String.raw;

/** Paragraphs with $inline$ mathematics; one that begins with $$ is a display. */
const sections: Record<string, string[]> = {
  "Point mass": [
    tex`The hook is the origin and $Z$ points up. A load $M$ at $\mathbf q$ hangs on a spring of mass $m_s$. The line has the free length $R_0$ and cannot push, so $(x)_+ = \max(x, 0)$ appears.`,
    tex`$$\left(M + \tfrac13 m_s\right)\ddot{\mathbf q} = -k\,(|\mathbf q| - R_0)_+\,\hat{\mathbf q} - \left(M + \tfrac12 m_s\right) g\,\hat{\mathbf Z} + \mathbf F_d`,
    tex`Drag has a linear and a quadratic term, along the line and across it.`,
    tex`$$\mathbf F_d = -(c_r + d_r |\mathbf v_\parallel|)\,\mathbf v_\parallel - (c_t + d_t |\mathbf v_\perp|)\,\mathbf v_\perp`,
  ],
  "Rigid body": [
    tex`The spring pulls on the eyebolt $\mathbf a$, which is at $\mathbf r$ from the centre of mass. The phone has the inertia $\mathbf I$ and the attitude $q$.`,
    tex`$$\mathbf F_s = -k\,(|\mathbf a| - L_0)_+\,\hat{\mathbf a}, \qquad M\dot{\mathbf v} = \mathbf F_s + \mathbf F_g + \mathbf F_d`,
    tex`$$\mathbf I\dot{\boldsymbol\omega} + \boldsymbol\omega \times \mathbf I\boldsymbol\omega = \textstyle\sum \mathbf r \times \mathbf F + \boldsymbol\tau_d, \qquad \dot q = \tfrac12\, q \otimes (0, \boldsymbol\omega)`,
  ],
  "Elastic spring": [
    tex`Each of $N$ segments is a helix with $n_s$ turns, wound from a length $\ell_s$ of wire that cannot stretch. Its height $L$ and twist $\psi$ fix its pitch angle, radius, curvature and torsion.`,
    tex`$$\sin\alpha = \frac{L}{\ell_s}, \quad R = \frac{\ell_s\cos\alpha}{2\pi n_s + \psi}, \quad \kappa = \frac{\cos^2\alpha}{R}, \quad \tau = \frac{\sin\alpha\cos\alpha}{R}`,
    tex`Love’s energy couples stretch to twist. For a wire of diameter $d$,`,
    tex`$$U_h = \frac{\ell_s}{2}\left[B(\kappa - \kappa_0)^2 + C(\tau - \tau_0)^2\right], \qquad B = \frac{\pi E d^4}{64}, \quad C = \frac{\pi G d^4}{32}`,
    tex`A segment also bends by $\boldsymbol\theta$ and shears by $\mathbf s$, with $R_0$ and $\alpha_0$ those of the unloaded coil.`,
    tex`$$U_b = \frac{BC}{\ell_s(B + C)}\,|\boldsymbol\theta|^2, \qquad U_s = \frac{|\mathbf s|^2}{\ell_s R_0^2\,(\cos^2\alpha_0 / B + \sin^2\alpha_0 / C)}`,
    tex`The nodes between segments are small rigid bodies, driven by the slope of the whole energy $U$.`,
    tex`$$m_i\ddot{\mathbf x}_i = -\frac{\partial U}{\partial\mathbf x_i} - m_i g\,\hat{\mathbf Z} + \mathbf f_d, \qquad \frac{d}{dt}(\mathbf J_i\boldsymbol\omega_i) = -\frac{\partial U}{\partial\boldsymbol\varphi_i} + \boldsymbol\tau_d`,
  ],
  "Light helix": [
    tex`The rigid phone hangs on one such helix, with the whole wire and no nodes. It has the elastic spring’s stretch and twist but none of its waves, so it needs a spring that is much lighter than its load.`,
  ],
  "What the phone measures": [
    tex`With $\mathbf Q$ the rotation from phone to world, the accelerometer and the gyroscope read`,
    tex`$$\mathbf a_\text{phone} = \mathbf Q^{\mathsf T}(\mathbf a + g\,\hat{\mathbf Z}), \qquad \boldsymbol\omega_\text{phone} = \mathbf Q^{\mathsf T}\boldsymbol\omega`,
  ],
  Resonance: [
    tex`Small oscillations solve $\mathbf K\mathbf u = \omega^2\mathbf M\mathbf u$. A bounce pumps the swing when it is twice as fast.`,
    tex`$$f_r = 2 f_s, \qquad f = (f_s / f_r)^2 = \tfrac14`,
    tex`At real amplitudes the best setting is a little different. The search looks for the largest exchange $\eta$, and among near ties for the quickest.`,
    tex`$$\eta = \max_t\,|\pi_s(t) - \pi_s(0)|, \qquad \pi_s = \frac{E_s}{E_r + E_s}`,
  ],
  "The time step": [
    tex`By default the state advances by classical Runge–Kutta, with $h \le \min(1\,\text{ms},\ 1.5/\omega_{\max})$. The step is halved if the energy drifts.`,
    tex`$$\mathbf y_{n+1} = \mathbf y_n + \tfrac h6\,(\mathbf k_1 + 2\mathbf k_2 + 2\mathbf k_3 + \mathbf k_4)`,
  ],
};

/** It is set inline, where a line may break after a relation or a sum. */
function typeset(source: string): HTMLElement {
  const element = h("span");
  katex.render(source, element);
  return element;
}

function paragraph(text: string): HTMLElement {
  if (!text.startsWith("$$"))
    return h("p", {}, ...text.split("$").map((part, i) => (i % 2 ? typeset(part) : part)));
  const equations = text.slice(2).split(/\\q?quad/);
  return h(
    "div",
    { class: "formula" },
    ...equations.map((one) => typeset(tex`\displaystyle ${one}`)),
  );
}

export function showEquations(): void {
  const parts = Object.entries(sections).flatMap(([title, texts]) => [
    h("h3", {}, title),
    ...texts.map(paragraph),
  ]);
  showDialog("Equations", ...parts);
}
