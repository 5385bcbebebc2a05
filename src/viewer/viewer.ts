document.documentElement.dataset.viewer = "loaded";
