// A link and a button that copies it. Streamlit's own has an English label.

export default function ({ data, parentElement }) {
  const { link, label, name, copy, copied } = JSON.parse(new TextDecoder().decode(data));
  const field = parentElement.querySelector("textarea");
  const button = parentElement.querySelector("button");
  field.value = link;
  field.dataset.testid = name;
  field.setAttribute("aria-label", label);
  field.onfocus = () => field.select();
  button.textContent = copy;
  button.onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // A classroom's plain HTTP has no `clipboard`.
      if (!document.execCommand("copy")) return;
    }
    button.textContent = copied;
  };
}
